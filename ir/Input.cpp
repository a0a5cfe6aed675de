#include "ir/Input.h"

#include "compat/Ir.h"
#include "ir/RunLine.h"
#include "targets/Machine.h"

#include "compat/Spelling.h"
#include "ir/IntrinsicShapes.h"
#include "ir/Mir.h"
#include "targets/Backend.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefuzz {

// LLVM's wrapper is five words: magic, version, offset, size and CPU type. Our
// note fills the gap between them and the offset.
constexpr uint32_t WrapperMagic = 0x0B17C0DE;
constexpr size_t WrapperSize = 20;
constexpr StringLiteral NoteMagic = "lanefuzz 1\n";

static bool holdsBitcode(StringRef Bytes) {
  return Bytes.size() >= 4 && isBitcode(Bytes.bytes_begin(), Bytes.bytes_end());
}

std::string Input::encode() const {
  std::string Note = (NoteMagic + Config.str() + "\n" + Origin).str();
  Note.resize(alignTo(Note.size(), 4), '\0');
  std::string Bytes;
  raw_string_ostream Stream(Bytes);
  for (const size_t Word : {size_t{WrapperMagic}, size_t{0},
                            WrapperSize + Note.size(), Ir.size(), size_t{0}})
    support::endian::write<uint32_t>(Stream, Word, endianness::little);
  Stream << Note << Ir;
  return Bytes;
}

absl::StatusOr<Input> Input::decode(StringRef Bytes) {
  if (holdsBitcode(Bytes)) {
    if (!Bytes.substr(WrapperSize).starts_with(NoteMagic))
      return Input{{}, Bytes.str()};
    const size_t Offset = support::endian::read32le(Bytes.data() + 8);
    const auto [Line, Origin] =
        Bytes.slice(WrapperSize + NoteMagic.size(), Offset).split('\n');
    return Input{Flags::fromString(Line), Bytes.substr(Offset).str(),
                 Origin.rtrim('\0').str()};
  }
  Input Result{{}, decodeText(Bytes)};
  if (StringRef(Result.Ir).trim().empty())
    return failure("is empty");
  if (StringRef(Result.Ir).contains('\0'))
    return failure("is neither LLVM IR in UTF-8 nor bitcode");
  if (const auto RunLines = findRunLines(Result.Ir); !RunLines.empty()) {
    LET_OR_RETURN(Config, about("RUN line", Flags::parse(RunLines.front())));
    Result.Config = std::move(Config);
  }
  if (looksLikeMir(Result.Ir))
    Result.Config.set("x", "mir");
  return Result;
}

absl::StatusOr<Input> loadInput(const std::string &Path, const Flags &Overrides,
                                uint64_t MaxMegabytes) {
  LET_OR_RETURN(Bytes, readFile(Path, MaxMegabytes));
  LET_OR_RETURN(Result, about(Path, Input::decode(Bytes)));
  Result.Config = Result.Config.overriddenBy(Overrides);
  return std::move(Result);
}

std::vector<absl::StatusOr<Flags>> furtherRunLinesOf(StringRef Text,
                                                     const Flags &Overrides) {
  std::vector<absl::StatusOr<Flags>> Found;
  for (const auto &Words : holdsBitcode(Text) ? decltype(findRunLines(Text))()
                                              : findRunLines(Text)) {
    absl::StatusOr<Flags> Config = about("RUN line", Flags::parse(Words));
    if (Config.ok())
      Config = Config->overriddenBy(Overrides);
    if (Config.ok() && looksLikeMir(Text))
      Config->set("x", "mir");
    if (!is_contained(Found, Config))
      Found.push_back(std::move(Config));
  }
  if (!Found.empty())
    Found.erase(Found.begin());
  return Found;
}

Program::Program(Flags Config)
    : Config(std::move(Config)), Context(std::make_shared<LLVMContext>()),
      Module(std::make_unique<llvm::Module>("", *Context)) {
  matchModuleToFlags();
}

Program &Program::operator=(Program &&Other) noexcept {
  // A module must go before its context does.
  Module = std::move(Other.Module);
  Context = std::move(Other.Context);
  Config = std::move(Other.Config);
  Origin = std::move(Other.Origin);
  return *this;
}

void Program::matchModuleToFlags() const {
  const Triple Triple = Config.triple();
  compat::setTriple(*Module, Triple);
  Module->setDataLayout(dataLayoutOf(Triple, Config.get("target-abi")));
}

static absl::StatusOr<std::unique_ptr<Module>>
parseText(StringRef Text, LLVMContext &Context, DataLayoutCallbackTy Layout) {
  auto M = std::make_unique<Module>("", Context);
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text), SMLoc());
  SMDiagnostic Error;
  if (LLParser(Text, Sources, Error, M.get(), nullptr, Context)
          .Run(true, Layout))
    return failure("line " + Twine(Error.getLineNo()) + ": " +
                   Error.getMessage());
  return M;
}

static absl::StatusOr<std::unique_ptr<Module>>
parseBitcode(StringRef Bytes, LLVMContext &Context,
             DataLayoutCallbackFuncTy Layout) {
  auto M = parseBitcodeFile(MemoryBufferRef(Bytes, ""), Context,
                            ParserCallbacks(std::move(Layout)));
  if (!M)
    return failure("damaged or too new bitcode: " + toString(M.takeError()));
  return std::move(*M);
}

absl::StatusOr<Program> Program::parse(const Input &In,
                                       const Program *Sibling) {
  Program Result;
  Result.Config = In.Config;
  Result.Origin = In.Origin;
  Result.Context = Sibling ? Sibling->Context : std::make_shared<LLVMContext>();
  // The layout decides the alignments that the text leaves out.
  Triple Triple;
  auto Layout = [&](StringRef ModuleTriple,
                    StringRef) -> std::optional<std::string> {
    Triple = In.Config.triple(ModuleTriple);
    if (!isSupported(Triple))
      return std::nullopt;
    return dataLayoutOf(Triple, In.Config.get("target-abi"))
        .getStringRepresentation();
  };
  const std::optional<MirFile> Mir = isMir(In.Config) && looksLikeMir(In.Ir)
                                         ? std::optional(MirFile::split(In.Ir))
                                         : std::nullopt;
  LET_OR_RETURN(
      M, holdsBitcode(In.Ir) ? parseBitcode(In.Ir, *Result.Context, Layout)
         : Mir ? about("its IR", parseText(Mir->Ir, *Result.Context, Layout))
               : parseText(In.Ir, *Result.Context, Layout));
  if (Mir)
    Mir->attachTo(*M);
  else if (!holdsBitcode(In.Ir) &&
           (isMir(In.Config) || In.Config.has("run-pass")))
    return failure("is not MIR, which -x mir and -run-pass need");
  Result.Module = std::move(M);
  if (Triple.str().empty())
    return failure(
        "names no target: add a RUN line, a target triple, or -- -mtriple=...");
  RETURN_IF_ERROR(checkTriple(Triple));
  if (!Result.Config.has("mtriple") || Result.Config.has("march")) {
    Result.Config.set("mtriple", Triple.str());
    Result.Config.erase("march");
  }
  Result.matchModuleToFlags();
  return Result;
}

Program Program::emptySibling() const {
  Program Result;
  Result.Config = Config;
  Result.Origin = Origin;
  Result.Context = Context;
  Result.Module = std::make_unique<llvm::Module>("", *Context);
  Result.matchModuleToFlags();
  return Result;
}

Program
Program::clone(function_ref<bool(const GlobalValue *)> KeepsDefinition) const {
  Program Result = emptySibling();
  ValueToValueMapTy Copies;
  Result.Module = KeepsDefinition
                      ? CloneModule(*Module, Copies, KeepsDefinition)
                      : CloneModule(*Module);
  return Result;
}

absl::Status Program::verify() const {
  for (const Function &F : *Module)
    RETURN_IF_ERROR(checkIntrinsicShape(F));
  if (!verifyModule(*Module))
    return absl::OkStatus();
  std::string Problems;
  raw_string_ostream Stream(Problems);
  verifyModule(*Module, &Stream);
  const auto [Rule, Rest] = StringRef(Problems).split('\n');
  return failure("fails the IR verifier: " + Rule + " " +
                 Rest.split('\n').first.trim());
}

Input Program::toInput() const {
  matchModuleToFlags();
  // WriteBitcodeToFile would add a symbol table, and a wrapper for Darwin.
  SmallVector<char, 0> Bytes;
  BitcodeWriter Writer(Bytes);
  Writer.writeModule(*Module);
  Writer.writeStrtab();
  return {Config, std::string(Bytes.begin(), Bytes.end()), Origin};
}

std::string Program::toText() const {
  if (isMir(Config))
    return "# RUN: llc " + Config.str() + " < %s\n\n" +
           MirFile::of(*this).text();
  matchModuleToFlags();
  compat::prepareForPrinting(*Module);
  std::string Printed;
  raw_string_ostream(Printed) << *Module;
  // The RUN line says what the header would, and other versions of LLVM reject
  // a data layout that is not their own. The order of predecessors is chance.
  std::string Text = "; RUN: llc " + Config.str() + " < %s\n\n";
  for (const StringRef Line : split(Printed, '\n')) {
    const bool IsNoise =
        any_of(std::array{"; ModuleID", "source_filename", "target datalayout",
                          "target triple", "; Function Attrs:"},
               [&](StringRef Start) { return Line.starts_with(Start); });
    if (!IsNoise && !(Line.empty() && Text.ends_with("\n\n")))
      Text.append(Line.starts_with(" ")
                      ? Line
                      : Line.split("  ; preds = ").first.rtrim())
          .push_back('\n');
  }
  return StringRef(Text).rtrim().str() + "\n";
}

std::string Program::toTextFor(unsigned Major) const {
  if (isMir(Config))
    return toText();
  const Program Copy = clone();
  return compat::respell(Copy.module(), Major, [&] { return Copy.toText(); });
}

size_t countInstructions(const Module &M) {
  size_t Count = 0;
  for (const Function &F : M)
    Count += F.getInstructionCount();
  return Count;
}

} // namespace lanefuzz
