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

/// By return address, the words in the frame of a builder, and 0 for any other
/// function.
static DenseMap<uintptr_t, unsigned> FrameSizes;

/// The system's unwinder takes microseconds for each frame.
static uintptr_t unwindAndLearn() {
  struct Frame {
    uintptr_t Address = 0, Base = 0;
  } Last;
  _Unwind_Backtrace(
      [](_Unwind_Context *Context, void *State) {
        Frame &Inner = *static_cast<Frame *>(State);
        const Frame Outer = {_Unwind_GetIP(Context), _Unwind_GetCFA(Context)};
        if (Inner.Address)
          FrameSizes[Inner.Address] =
              (Outer.Base - Inner.Base) / sizeof(uintptr_t);
        const bool IsFirst = !std::exchange(Inner, Outer).Address;
        return IsFirst || isInBuilder(Outer.Address) ? _URC_NO_REASON
                                                     : _URC_END_OF_STACK;
      },
      &Last);
  FrameSizes[Last.Address] = 0;
  return Last.Address;
}

[[gnu::noinline]] uintptr_t placeOfCaller() {
  if (Builders.empty())
    return 0;
  // A frame that changes its size, or a machine that keeps return addresses
  // elsewhere, leads to a word that is not known.
  for (const auto *Base = static_cast<uintptr_t *>(__builtin_dwarf_cfa());;) {
    const uintptr_t Address = Base[-1];
    const auto Known =
        Address < UINTPTR_MAX / 2 ? FrameSizes.find(Address) : FrameSizes.end();
    if (Known == FrameSizes.end())
      return unwindAndLearn();
    if (Known->second == 0)
      return Address;
    Base += Known->second;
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
