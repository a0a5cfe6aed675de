// The memory that a program sees. Its contents are made up as they are first
// read, so that they suit the type that reads them.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_MEMORY_H
#define LANEFUZZ_EXECUTION_REFERENCE_MEMORY_H

#include "execution/reference/Lanes.h"
#include "llvm/IR/DataLayout.h"

#include <functional>
#include <string>

namespace lanefuzz {

class Memory {
public:
  /// Where the first byte lies, here and under the emulator.
  static constexpr uint64_t Base = 0x30000000;
  /// What a byte holds that the program neither reads nor writes.
  static constexpr char Filler = '\xA5';

  /// \p Draw makes up an element of the given type.
  Memory(const llvm::DataLayout &Layout, size_t Size,
         std::function<llvm::APInt(llvm::Type *)> Draw);

  /// Allows accesses to a range of bytes, through pointers whose Region is the
  /// result.
  unsigned addRegion(size_t Offset, size_t Size);
  /// A pointer to a new stack slot. Its address is not known.
  Lane allocate(size_t Size, llvm::Align Alignment);

  bool contains(const Lane &Pointer, size_t Size) const;
  /// These fail if the access is undefined behaviour. \p Ty gives the elements.
  std::optional<Lanes> load(const Lane &Pointer, llvm::Type *Ty, unsigned Count,
                            llvm::Align Alignment);
  bool store(const Lane &Pointer, llvm::Type *Ty, llvm::ArrayRef<Lane> Value,
             llvm::Align Alignment);

  /// The elements of type \p Ty in \p Stored, of which \p Mask has the known
  /// bits.
  Lanes decode(llvm::StringRef Stored, llvm::StringRef Mask,
               llvm::Type *Ty) const;

  /// The bits that an element of \p Ty takes here.
  unsigned bitsFor(llvm::Type *Ty) const { return widthOf(asData(Ty)); }

  /// Makes the bytes so far part of the initial contents.
  void startProgram() { Initial = Bytes; }
  llvm::StringRef initial() const { return Initial; }
  /// The bytes now, and a mask of their known bits.
  llvm::StringRef bytes() const { return {Bytes.data(), Initial.size()}; }
  llvm::StringRef known() const { return {Known.data(), Initial.size()}; }

private:
  /// An element of \p Ty, with an integer in place of a pointer.
  llvm::Type *asData(llvm::Type *Ty) const;
  std::optional<size_t> offsetOf(const Lane &Pointer, size_t Size,
                                 llvm::Align Alignment) const;

  /// Converts between bytes and the integer that they are in memory.
  llvm::APInt read(llvm::StringRef From) const;
  void put(const llvm::APInt &Value, std::string &To, size_t Offset) const;

  const llvm::DataLayout *Layout;
  std::function<llvm::APInt(llvm::Type *)> Draw;
  std::vector<std::pair<uint64_t, uint64_t>> Regions;
  std::string Initial, Bytes, Known;
  std::vector<bool> Touched;
};

} // namespace lanefuzz

#endif // LANEFUZZ_EXECUTION_REFERENCE_MEMORY_H
