#include "execution/emulator/Linker.h"

#include "compat/Linking.h"
#include "store/Cause.h"
#include "targets/guest/Protocol.h"
#include "llvm/ExecutionEngine/JITLink/JITLink.h"
#include "llvm/ExecutionEngine/RuntimeDyld.h"
#include "llvm/Object/ObjectFile.h"

#include <list>

using namespace llvm;

namespace lanefuzz {

namespace {

/// Gathers the sections of one object, for either of LLVM's linkers.
struct Placement {
  /// Memory to work in, which will lie at the address that is returned.
  std::pair<char *, uint64_t> place(size_t Size, Align Alignment) {
    const uint64_t Address = alignTo(End, Alignment);
    End = Address + Size;
    return {
        Sections.emplace_back(Address, std::string(Size, '\0')).second.data(),
        Address};
  }

  uint64_t resolve(StringRef Name) {
    const uint64_t Address = Lookup(Name);
    if (!Address)
      Outcome.Update(declined(Cause::LibraryFunction, Name));
    return Address;
  }

  void fail(const Twine &Why) {
    Outcome.Update(declined(Cause::ObjectFile, Why));
  }

  SymbolLookup Lookup;
  uint64_t End;
  Image Result;
  std::list<std::pair<uint64_t, std::string>> Sections;
  absl::Status Outcome;
};

class GraphMemory : public jitlink::JITLinkMemoryManager {
public:
  explicit GraphMemory(Placement &Places) : Places(Places) {}

  void allocate(const jitlink::JITLinkDylib *, jitlink::LinkGraph &Graph,
                OnAllocatedFunction Done) override {
    jitlink::BasicLayout Layout(Graph);
    for (auto &Segment : make_second_range(Layout.segments())) {
      const auto [Bytes, Address] = Places.place(
          Segment.ContentSize + Segment.ZeroFillSize, Segment.Alignment);
      Segment.WorkingMem = Bytes;
      Segment.Addr = orc::ExecutorAddr(Address);
    }
    if (Error Failed = Layout.apply())
      return Done(std::move(Failed));
    Done(std::make_unique<Allocation>());
  }

  void deallocate(std::vector<FinalizedAlloc>,
                  OnDeallocatedFunction Done) override {
    Done(Error::success());
  }

private:
  struct Allocation : InFlightAlloc {
    void abandon(OnAbandonedFunction Done) override { Done(Error::success()); }
    void finalize(OnFinalizedFunction Done) override { Done(FinalizedAlloc()); }
  };

  Placement &Places;
};

class GraphContext : public jitlink::JITLinkContext {
public:
  GraphContext(Placement &Places, GraphMemory &Memory)
      : JITLinkContext(nullptr), Places(Places), Memory(Memory) {}

  jitlink::JITLinkMemoryManager &getMemoryManager() override { return Memory; }
  void notifyFailed(Error Why) override {
    Places.fail(toString(std::move(Why)));
  }
  // Nothing counts as used otherwise.
  jitlink::LinkGraphPassFunction
  getMarkLivePass(const Triple &) const override {
    return jitlink::markAllSymbolsLive;
  }
  void notifyFinalized(jitlink::JITLinkMemoryManager::FinalizedAlloc) override {
  }

  void lookup(
      const LookupMap &Wanted,
      std::unique_ptr<jitlink::JITLinkAsyncLookupContinuation> Next) override {
    jitlink::AsyncLookupResult Found;
    for (const auto &Name : make_first_range(Wanted))
      Found[Name] = {orc::ExecutorAddr(Places.resolve(compat::textOf(Name))),
                     JITSymbolFlags::Exported};
    Next->run(std::move(Found));
  }

  Error notifyResolved(jitlink::LinkGraph &Graph) override {
    for (const jitlink::Symbol *Each : Graph.defined_symbols())
      if (Each->hasName() && Each->isCallable())
        Places.Result.Functions[compat::textOf(Each->getName())] = {
            Each->getAddress().getValue(), Each->getSize()};
    return Error::success();
  }

private:
  Placement &Places;
  GraphMemory &Memory;
};

/// JITLink has no big-endian AArch64, which the older RuntimeDyld has.
class OlderLinker : public RuntimeDyld::MemoryManager, LegacyJITSymbolResolver {
public:
  explicit OlderLinker(Placement &Places) : Places(Places) {}

  void link(const object::ObjectFile &Object) {
    RuntimeDyld Linker(*this, *this);
    if (Linker.loadObject(Object)) {
      for (const auto &[Address, Bytes] : Places.Sections)
        Linker.mapSectionAddress(Bytes.data(), Address);
      Linker.resolveRelocations();
      for (const auto &[Name, Symbol] : Linker.getSymbolTable())
        Places.Result.Functions[Name] = {Symbol.getAddress(), 0};
    }
    if (Linker.hasError())
      Places.fail(Linker.getErrorString());
  }

  uint8_t *allocateCodeSection(uintptr_t Size, unsigned Alignment, unsigned,
                               StringRef) override {
    return reinterpret_cast<uint8_t *>(
        Places.place(Size, MaybeAlign(Alignment).valueOrOne()).first);
  }
  uint8_t *allocateDataSection(uintptr_t Size, unsigned Alignment, unsigned Id,
                               StringRef Name, bool) override {
    return allocateCodeSection(Size, Alignment, Id, Name);
  }
  // It would write the instructions of a stub in the order of data.
  bool allowStubAllocation() const override { return false; }
  void registerEHFrames(uint8_t *, uint64_t, size_t) override {}
  void deregisterEHFrames() override {}
  bool finalizeMemory(std::string *) override { return false; }

private:
  JITSymbol findSymbolInLogicalDylib(const std::string &) override {
    return nullptr;
  }
  // It would abort on an address of 0.
  JITSymbol findSymbol(const std::string &Name) override {
    return {std::max<uint64_t>(Places.resolve(Name), 4),
            JITSymbolFlags::Exported};
  }

  Placement &Places;
};

} // namespace

absl::StatusOr<Image> link(StringRef Object, uint64_t Base,
                           SymbolLookup Lookup) {
  Placement Places = {Lookup, Base, {Base}};
  const MemoryBufferRef Buffer(Object, "");
  auto File = object::ObjectFile::createELFObjectFile(Buffer);
  GraphMemory Memory(Places);
  if (!File)
    Places.fail(toString(File.takeError()));
  else if (!(*File)->isLittleEndian())
    OlderLinker(Places).link(**File);
  else if (auto Graph = compat::createLinkGraph(Buffer); !Graph)
    Places.fail(toString(Graph.takeError()));
  else
    jitlink::link(std::move(*Graph),
                  std::make_unique<GraphContext>(Places, Memory));

  RETURN_IF_ERROR(Places.Outcome);
  if (Places.End - Base > GuestCodeBytes)
    return declined(Cause::TooLarge);
  Image Result = std::move(Places.Result);
  Result.Code.resize(Places.End - Base);
  for (const auto &[Address, Bytes] : Places.Sections)
    copy(Bytes, &Result.Code[Address - Base]);
  return Result;
}

} // namespace lanefuzz
