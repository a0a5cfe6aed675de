#include "codegen/probe/Stacks.h"

#include "compat/Version.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Object/ELFObjectFile.h"

#include <execinfo.h>
#include <unwind.h>

using namespace llvm;

namespace lanefuzz {

/// How the functions start that make nodes and instructions for others.
constexpr StringLiteral BuilderNames[] = {"_ZN8lanefuzz",
                                          "__wrap_",
                                          "_ZN4llvm12SelectionDAG",
                                          "_ZN4llvm7BuildMI",
                                          "_ZN4llvm12MachineInstr",
                                          "_ZN4llvm12ilist_traits",
                                          "_ZN4llvm13CSEMIRBuilder",
                                          "_ZN4llvm16MachineIRBuilder",
                                          "_ZN4llvm17MachineBasicBlock"};

/// The end and the start of each, in order.
static std::vector<std::pair<uintptr_t, uintptr_t>> Builders;

void forEachSymbol(function_ref<void(StringRef, uintptr_t, uintptr_t)> Visit) {
  std::vector<LoadedLibrary> Binaries = sharedLlvmLibraries();
  Binaries.push_back({"/proc/self/exe", 0, 0});
  for (const LoadedLibrary &Each : Binaries) {
    const auto File =
        expectedToOptional(object::ObjectFile::createObjectFile(Each.Path));
    const auto *Elf =
        File ? dyn_cast<object::ELFObjectFileBase>(File->getBinary()) : nullptr;
    if (!Elf)
      continue;
    for (const object::ELFSymbolRef Symbol :
         Each.Address ? Elf->getDynamicSymbolIterators() : Elf->symbols()) {
      const uintptr_t Start =
          Each.Address + expectedToOptional(Symbol.getValue()).value_or(0);
      Visit(expectedToOptional(Symbol.getName()).value_or(""), Start,
            Start + Symbol.getSize());
    }
  }
}

/// Nothing for a lambda, a thunk or a table.
static StringRef lastNameIn(StringRef Mangled) {
  StringRef Last;
  Mangled.consume_front("__wrap_");
  if (!Mangled.consume_front("_Z") || Mangled.starts_with("Z") ||
      Mangled.starts_with("T"))
    return "";
  const bool IsNested = Mangled.starts_with("N");
  for (size_t Size = 0;
       !(Mangled = Mangled.ltrim("NKL")).consumeInteger(10, Size) &&
       (IsNested || Last.empty());
       Mangled = Mangled.substr(Size))
    Last = Mangled.take_front(Size);
  return Last;
}

namespace {
struct Functions {
  Functions() {
    forEachSymbol([&](StringRef Mangled, uintptr_t Start, uintptr_t End) {
      if (const StringRef Name = lastNameIn(Mangled);
          Start < End && !Name.empty()) {
        auto &Entry = *ByName.try_emplace(Name).first;
        // The class is near the start, and the rest can be very long.
        Entry.second.push_back({Mangled.take_front(80).str(), Start, End});
        ByStart[Start] = Entry.first();
      }
    });
  }
  static const Functions &get() {
    static const Functions All;
    return All;
  }

  StringMap<SmallVector<LinkedFunction, 1>> ByName;
  DenseMap<uintptr_t, StringRef> ByStart;
};
} // namespace

ArrayRef<LinkedFunction> functionsNamed(StringRef Name) {
  const auto Found = Functions::get().ByName.find(Name);
  return Found == Functions::get().ByName.end() ? ArrayRef<LinkedFunction>()
                                                : ArrayRef(Found->second);
}

StringRef functionStartingAt(uintptr_t Address) {
  return Address < UINTPTR_MAX / 2 ? Functions::get().ByStart.lookup(Address)
                                   : "";
}

void loadNodeBuilders() {
  forEachSymbol([](StringRef Name, uintptr_t Start, uintptr_t End) {
    if (any_of(BuilderNames,
               [&](StringRef Each) { return Name.starts_with(Each); }))
      Builders.emplace_back(End, Start);
  });
  sort(Builders);
}

static bool isInBuilder(uintptr_t ReturnAddress) {
  const auto Found = lower_bound(Builders, std::pair(ReturnAddress, 0UL));
  return Found != Builders.end() && Found->second < ReturnAddress;
}

namespace {
struct Frame {
  /// 0 until the frame has been unwound.
  unsigned Words = 0;
  bool IsOfBuilder = false;
};
} // namespace

/// By return address.
static DenseMap<uintptr_t, Frame> Frames;

/// The system's unwinder takes microseconds for each frame.
static void unwindAndLearn(MutableArrayRef<uintptr_t> Places) {
  struct Walk {
    MutableArrayRef<uintptr_t> Left;
    uintptr_t Address = 0, Base = 0;
  } Start = {Places};
  _Unwind_Backtrace(
      [](_Unwind_Context *Context, void *State) {
        Walk &Inner = *static_cast<Walk *>(State);
        const uintptr_t Address = _Unwind_GetIP(Context),
                        Base = _Unwind_GetCFA(Context);
        if (Inner.Address)
          Frames[Inner.Address].Words = (Base - Inner.Base) / sizeof(uintptr_t);
        const bool IsOfBuilder = isInBuilder(Address);
        Frames[Address].IsOfBuilder = IsOfBuilder;
        if (Inner.Address && !IsOfBuilder) {
          Inner.Left.front() = Address;
          Inner.Left = Inner.Left.drop_front();
        }
        Inner.Address = Address;
        Inner.Base = Base;
        return Inner.Left.empty() ? _URC_END_OF_STACK : _URC_NO_REASON;
      },
      &Start);
}

[[gnu::noinline]] void placesOfCallers(MutableArrayRef<uintptr_t> Places) {
  if (Builders.empty())
    return;
  // A frame that changes its size, or a machine that keeps return addresses
  // elsewhere, leads to a word that is not known.
  size_t Found = 0;
  for (const auto *Base = static_cast<uintptr_t *>(__builtin_dwarf_cfa());;) {
    const uintptr_t Address = Base[-1];
    const auto Known =
        Address < UINTPTR_MAX / 2 ? Frames.find(Address) : Frames.end();
    if (Known == Frames.end())
      return unwindAndLearn(Places);
    if (!Known->second.IsOfBuilder)
      Places[Found++] = Address;
    if (Found == Places.size())
      return;
    if (Known->second.Words == 0)
      return unwindAndLearn(Places);
    Base += Known->second.Words;
  }
}

std::vector<uint64_t> captureStack() {
  std::array<void *, 20> Frames = {};
  std::vector<uint64_t> Stack;
  for (void *Each :
       ArrayRef(Frames.data(), backtrace(Frames.data(), Frames.size())))
    Stack.push_back(reinterpret_cast<uintptr_t>(Each));
  return Stack;
}

} // namespace lanefuzz
