#include "codegen/probe/LineTables.h"

#include "codegen/probe/Coverage.h"
#include "support/Files.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/DebugInfo/DWARF/DWARFDebugLine.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefuzz {

struct LineTables::Tables {
  std::optional<uint32_t> edgeAt(uint64_t Address) const {
    const auto After = upper_bound(Blocks, std::pair(Address, UINT32_MAX));
    return After == Blocks.begin() ? std::nullopt
                                   : std::optional(After[-1].second);
  }

  /// Adds the lines of the file numbered \p File in \p Unit.
  void addLines(DWARFUnit &Unit, const DWARFDebugLine::LineTable &Table,
                uint64_t File, CountedSource &Source) const {
    auto Add = [&](unsigned Line, uint64_t Address) {
      if (const std::optional<uint32_t> Edge = edgeAt(Address);
          Line && Edge && !is_contained(Source.Edges[Line], *Edge))
        Source.Edges[Line].push_back(*Edge);
    };
    for (const DWARFDebugLine::Row &Row : Table.Rows)
      if (Row.File == File && Row.IsStmt && !Row.EndSequence)
        Add(Row.Line, Row.Address.Address);
    // A line that only calls inline functions has no row of its own.
    for (const DWARFDebugInfoEntry &Entry : Unit.dies()) {
      const DWARFDie Call(&Unit, &Entry);
      if (dwarf::toUnsigned(Call.find(dwarf::DW_AT_call_file)) != File)
        continue;
      if (const auto Ranges = expectedToOptional(Call.getAddressRanges());
          Ranges && !Ranges->empty())
        Add(dwarf::toUnsigned(Call.find(dwarf::DW_AT_call_line), 0),
            Ranges->front().LowPC);
    }
  }

  object::OwningBinary<object::ObjectFile> Program;
  std::unique_ptr<DWARFContext> Dwarf;
  /// The address and the feature of each edge, in order.
  std::vector<std::pair<uint64_t, uint32_t>> Blocks;
};

LineTables::LineTables() : Own(std::make_unique<Tables>()) {
  if (edgePlaces().empty() || edgePlaces().size() > edgeFeatureLimit())
    return;
  Own->Program =
      cantFail(object::ObjectFile::createObjectFile("/proc/self/exe"));
  Own->Dwarf = DWARFContext::create(*Own->Program.getBinary());
  for (const auto &[Feature, Place] : enumerate(edgePlaces()))
    Own->Blocks.emplace_back(Place.Address, Feature);
  sort(Own->Blocks);
}

LineTables::~LineTables() = default;

absl::StatusOr<CountedSource> LineTables::find(StringRef Path) const {
  if (!Own->Dwarf)
    return failure(hasEdgeCounters() ? "this LLVM has too many edge counters"
                                     : "this LLVM has no edge counters");
  // A checkout need not call its folder llvm.
  Path.consume_front("llvm/");
  const std::string Ending = "/" + Path.str();
  CountedSource Source;
  for (const std::unique_ptr<DWARFUnit> &Unit : Own->Dwarf->compile_units()) {
    const StringRef Main = Unit->getUnitDIE().getShortName();
    const DWARFDebugLine::LineTable *Table =
        Path.ends_with(".cpp") && !Main.ends_with(Ending)
            ? nullptr
            : Own->Dwarf->getLineTableForUnit(Unit.get());
    for (uint64_t File = 0; Table && File <= Table->Prologue.FileNames.size();
         ++File) {
      std::string Name;
      if (!Table->getFileNameByIndex(
              File, Unit->getCompilationDir(),
              DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, Name) ||
          !Name.ends_with(Ending))
        continue;
      if (Source.Text.empty()) {
        LET_OR_RETURN(Text, readFile(Name));
        Source.Text = std::move(Text);
        if (Table->Prologue.ContentTypes.HasMD5 &&
            Table->Prologue.getFileNameEntry(File).Checksum !=
                MD5::hash(arrayRefFromStringRef(Source.Text)))
          return failure("it has changed since lanefuzz was built");
      }
      Own->addLines(*Unit, *Table, File, Source);
    }
  }
  if (Source.Edges.empty())
    return failure("it has no code with edge counters and line tables");
  return Source;
}

} // namespace lanefuzz
