// The memory that a program sees. Its contents are made up as they are first
// read, so that they suit the type that reads them.

#ifndef LANEFUZZ_EXECUTION_REFERENCE_MEMORY_H
#define LANEFUZZ_EXECUTION_REFERENCE_MEMORY_H

#include "execution/reference/Lanes.h"
#include "store/Fields.h"

#include <functional>
#include <map>

namespace lanefuzz {

class Memory {
public:
  /// Where the first byte can lie, here and under the emulator. Every code
  /// model reaches the first. The second shows code that drops half of an
  /// address.
  static constexpr uint64_t LowBase = 0x30000000, HighBase = 0x3B0000000;
  /// What a byte holds that the program neither reads nor writes.
  static constexpr char Filler = '\xA5';

  /// \p Draw makes up an element of the given type.
  Memory(const llvm::DataLayout &Layout, size_t Size,
         std::function<Lane(llvm::Type *)> Draw, uint64_t Base = LowBase);

  uint64_t base() const { return Base; }

  /// Allows accesses to a range of bytes, through pointers whose Region is the
  /// result.
  unsigned addRegion(size_t Offset, size_t Size);
  /// A pointer to a new object, whose address and bytes are not known. Nothing
  /// if there are too many.
  std::optional<Lane> allocate(uint64_t Size, llvm::Align Alignment);
  /// Lets integers that hold an address in \p Region be cast to pointers to it.
  void expose(unsigned Region) { Regions[Region].IsExposed = true; }
  /// The region that an integer with \p Address leads to, or 0.
  unsigned exposedRegionAt(uint64_t Address) const;
  /// Whether \p Pointer leads to a stack slot, and not to a constant.
  bool isOnStack(const Lane &Pointer) const {
    return Pointer.Region && !Pointer.Known &&
           Regions[Pointer.Region].Allows != Access::Read;
  }
  enum class Access : uint8_t { None, Read, Write };
  /// From now on, the region of \p Pointer allows no more than \p Most.
  /// Reviving it makes its bytes unknown.
  void restrict(const Lane &Pointer, Access Most);
  bool contains(const Lane &Pointer, size_t Size) const;

  /// These fail if the access is undefined behaviour. \p Ty gives the elements.
  std::optional<Lanes> load(const Lane &Pointer, llvm::Type *Ty, unsigned Count,
                            llvm::Align Alignment);
  bool store(const Lane &Pointer, llvm::Type *Ty, llvm::ArrayRef<Lane> Value,
             llvm::Align Alignment);

  /// Bytes, and a mask of their known bits.
  struct Span {
    std::string Bytes, Known;
  };
  std::optional<Span> read(const Lane &Pointer, size_t Size,
                           llvm::Align Alignment);
  bool write(const Lane &Pointer, const Span &Data, llvm::Align Alignment);
  /// A pointer to the start of the region of \p Pointer, and its size.
  std::pair<Lane, size_t> regionOf(const Lane &Pointer) const;

  /// The elements of type \p Ty in \p Stored, of which \p Mask has the known
  /// bits.
  Lanes decode(llvm::StringRef Stored, llvm::StringRef Mask,
               llvm::Type *Ty) const;
  /// Bits that pad the last byte are 0, and not known.
  Span encode(llvm::ArrayRef<Lane> Value, llvm::Type *Ty) const;

  /// The bits that an element of \p Ty takes here.
  unsigned bitsFor(llvm::Type *Ty) const { return widthOf(asData(Ty)); }

  /// Makes the bytes so far part of the initial contents.
  void startProgram();
  /// Goes back to the initial contents, with all that has been made up since.
  void rewind();
  /// Keeps known only what \p Other has too.
  void agreeWith(const Memory &Other);

  /// A partial reduction that lies in memory. Only the sum of its lanes is
  /// known.
  struct Sum {
    size_t Offset;
    llvm::Type *Element;
    unsigned Count;
    /// Of the lanes as they were computed, which may be stored in wider ones.
    unsigned Width;
    llvm::APInt Total;
  };
  std::vector<Sum> sums() const;
  /// Two places that hold one frozen value.
  struct Twins {
    size_t First, Second, Size;
  };
  std::vector<Twins> twins() const;
  /// Whether the program has left anything that can be compared.
  bool hasKnownChange() const;

  /// The offsets between which a region was accessed, and the most alignment
  /// that was promised.
  struct Usage {
    size_t Begin = SIZE_MAX, End = 0;
    llvm::Align Alignment;
  };
  Usage usageOf(unsigned Region) const { return Regions[Region].Used; }
  bool wasTouched(size_t Offset) const { return Touched[Offset]; }
  /// Whether an access has failed as its stack slot was no longer there.
  bool hasMetDeadSlot() const { return MetDeadSlot; }
  /// Sets what the region of \p Pointer allows, and returns what it did. Its
  /// bytes stay.
  Access allow(const Lane &Pointer, Access Most) {
    return std::exchange(Regions[Pointer.Region].Allows, Most);
  }
  llvm::StringRef initial() const { return Initial; }
  /// The bytes now, and a mask of their known bits.
  llvm::StringRef bytes() const { return {Now.Bytes.data(), Initial.size()}; }
  llvm::StringRef known() const { return {Now.Known.data(), Initial.size()}; }

private:
  struct Region {
    uint64_t Begin = 0, End = 0;
    Access Allows = Access::Write;
    bool IsExposed = false;
    /// What a stack slot promises.
    llvm::Align Alignment;
    Usage Used;
  };
  /// A value that its bytes do not tell: pointers have regions, and one with
  /// padding can be read only as the type that it was written with.
  struct Typed {
    llvm::Type *Element;
    size_t Size;
    Lanes Value;
  };

  /// An element of \p Ty, with an integer in place of a pointer.
  llvm::Type *asData(llvm::Type *Ty) const;
  std::optional<size_t> offsetOf(const Lane &Pointer, size_t Size,
                                 llvm::Align Alignment, Access Wanted);
  /// Makes up \p Count elements at \p Offset, unless one of their bytes is in
  /// use.
  void fill(size_t Offset, llvm::Type *Element, unsigned Count);
  void remember(size_t Offset, llvm::Type *Ty, llvm::ArrayRef<Lane> Value);

  const llvm::DataLayout *Layout;
  uint64_t Base;
  std::function<Lane(llvm::Type *)> Draw;
  std::vector<Region> Regions;
  std::string Initial;
  Span Now;
  std::vector<bool> Touched;
  std::map<size_t, Typed> Values, InitialValues;
  size_t InitialRegions = 0;
  bool MetDeadSlot = false;
};

} // namespace lanefuzz

#endif
