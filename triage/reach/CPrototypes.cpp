#include "triage/reach/CPrototypes.h"

#include "ir/IntrinsicSignature.h"
#include "support/Pattern.h"
#include "support/VectorTypes.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace lanefuzz {

/// Whether a header's \p Name suits \p Ty, whatever its sign.
static bool suits(StringRef Name, Type *Ty) {
  static const RE2 Form(R"((sv)?(u?int|poly|b?float|bool)(\d*)(?:x(\d+))?_t)");
  std::string Scalable, Kind, Bits, Lanes;
  if (Name.ends_with("*") || Name == "void")
    return Name == "void" ? Ty->isVoidTy() : Ty->isPointerTy();
  if (!matches(Name, Form, Scalable, Kind, Bits, Lanes))
    return Ty->isIntegerTy() && !Name.ends_with("_t");
  if (Ty->isIntegerTy())
    return Scalable.empty() && Lanes.empty() && !Kind.ends_with("float");
  return Ty->isSized() && Ty->isScalableTy() != Scalable.empty() &&
         Lanes ==
             (isa<FixedVectorType>(Ty) ? std::to_string(lanesOf(Ty)) : "") &&
         Bits == (bitsOf(Ty) == 1 ? "" : std::to_string(bitsOf(Ty))) &&
         Ty->isFPOrFPVectorTy() == Kind.ends_with("float") &&
         Ty->getScalarType()->isBFloatTy() == (Kind == "bfloat");
}

/// A macro gives the types of its vectors in its body, and no others.
static Prototype readMacro(std::string Name, StringRef Parameters,
                           StringRef Body) {
  Prototype Read = {std::move(Name), "void"};
  occurs(Body, compiled(R"((\w+) __ret\w*;)"), Read.Result);
  for (const StringRef Each : split(Parameters, ", ")) {
    const StringRef Before = Body.split((" = " + Each + ";").str()).first;
    Read.Parameters.push_back(
        {Before.size() == Body.size()
             ? "int"
             : Before.rsplit(' ').first.rsplit(' ').second.str()});
  }
  return Read;
}

static std::vector<Prototype> readHeader(StringRef Text) {
  static const RE2 Declaration(
      R"(\n__ai (?:__attribute__\(\(.*\)\)\s)?(\w+) ([a-z]\w+)\((.*)\))"),
      Macro(R"(\n#define ([a-z]\w+)\((.*)\) __extension__((?:.*\\\n)*))"),
      Named(R"( ?__p\d+\w*$)");
  std::map<std::string, Prototype> Found;
  std::string Result, Name, Parameters, Body;
  for (StringRef Rest = Text;
       consumeNext(Rest, Declaration, Result, Name, Parameters);) {
    Prototype Read = {Name, Result};
    for (const StringRef Each : split(Parameters, ", "))
      if (!Each.empty() && Each != "void")
        Read.Parameters.push_back({replaceAll(Each.str(), Named, "")});
    Found.try_emplace(Name, std::move(Read));
  }
  for (StringRef Rest = Text; consumeNext(Rest, Macro, Name, Parameters, Body);)
    Found.try_emplace(Name, readMacro(Name, Parameters, Body));
  const auto All = make_second_range(Found);
  return {All.begin(), All.end()};
}

/// Gives each parameter the first argument of \p Call that suits it.
static bool assignArguments(Prototype &Declared, const CallBase &Call) {
  SmallVector<unsigned> Left = to_vector(seq(Call.arg_size()));
  // Some functions leave out an operand that is undefined.
  if (Declared.Parameters.size() < Left.size())
    erase_if(Left, [&](unsigned Index) {
      return isa<UndefValue>(Call.getArgOperand(Index));
    });
  for (Prototype::Parameter &Each : Declared.Parameters) {
    auto *Found = find_if(Left, [&](unsigned Index) {
      return suits(Each.Type, Call.getArgOperand(Index)->getType());
    });
    if (Found == Left.end())
      return false;
    Each.Argument = *Found;
    Left.erase(Found);
  }
  return all_of(Left, [&](unsigned Index) {
    return isa<Constant>(Call.getArgOperand(Index));
  });
}

/// The arguments that C gives for a call with a passthru and a length.
static std::vector<SmallVector<unsigned>> ordersOf(const CallBase &Call) {
  // The policy, which follows the length, is in the name.
  SmallVector<unsigned> Order =
      to_vector(seq(lengthOperandOf(Call).value_or(Call.arg_size() - 1) + 1));
  auto TypeAt = [&](unsigned Index) {
    return Call.getArgOperand(Index)->getType();
  };
  auto *Mask =
      std::prev(find_if(reverse(Order), [&](unsigned Index) {
                  return Index == 0 || TypeAt(Index)->isIntOrIntVectorTy(1);
                }).base());
  const bool IsMasked = Call.getCalledFunction()->getName().contains(".mask.");
  if (IsMasked)
    std::rotate(Order.begin(), Mask, Mask + 1);
  // What is stored comes after where.
  if (Call.getType()->isVoidTy() && Order.size() > 2)
    std::rotate(Order.begin() + IsMasked, Order.begin() + IsMasked + 1,
                Order.end() - 1);
  std::vector<SmallVector<unsigned>> Orders = {Order};
  // The usual rounding mode, and a passthru that is not used, are not given.
  if (Order.size() > 2 &&
      isImmediate(*Call.getCalledFunction()->getArg(Order.end()[-2])))
    erase(Orders.emplace_back(Order), Order.end()[-2]);
  for (const size_t Index : seq(Orders.size()))
    erase(isa<UndefValue>(Call.getArgOperand(0))
              ? Orders[Index]
              : Orders.emplace_back(SmallVector<unsigned>(Orders[Index])),
          0U);
  return Orders;
}

/// For a header that declares its functions only when they are used.
static std::vector<Prototype> guessPrototypes(const CallBase &Call,
                                              const IntrinsicRules &Rules,
                                              CTypes &Types) {
  Type *Data =
      (Call.getType()->isVoidTy() ? Call.getArgOperand(0) : &Call)->getType();
  std::vector<Prototype> Guesses;
  StringSet<> Seen;
  // All integers have one sign, but for at most one of them.
  for (const bool IsSigned : {false, true})
    for (const unsigned Odd : reverse(seq(Call.arg_size() + 1)))
      for (const SmallVector<unsigned> &Order : ordersOf(Call)) {
        Prototype Guess = {"", Types.name(Call.getType(), IsSigned)};
        std::string Key = Guess.Result;
        for (const unsigned Index : Order) {
          Type *Ty = Call.getArgOperand(Index)->getType();
          Guess.Parameters.push_back(
              {Ty->isPointerTy()
                   ? Types.name(Data->getScalarType(), IsSigned) + " *"
                   : Types.name(Ty,
                                Ty->isVectorTy() && IsSigned != (Index == Odd)),
               Index});
          Key += Guess.Parameters.back().Type + std::to_string(Index);
        }
        if (Seen.insert(Key).second)
          for (const std::string &Name : Rules.NamesInC(Call, Guess.Result))
            Guesses.emplace_back(Guess).Name = Name;
      }
  return Guesses;
}

std::vector<Prototype> prototypesFor(const CallBase &Call, CTypes &Types,
                                     const Clang &Frontend) {
  const TargetFamily *Family =
      familyOfIntrinsic(Call.getCalledFunction()->getName());
  if (!Family || Call.arg_empty())
    return {};
  const IntrinsicRules &Rules = Family->Intrinsics;
  if (Rules.NamesInC)
    return guessPrototypes(Call, Rules, Types);
  static std::map<std::string, std::vector<Prototype>> Headers;
  const auto [Header, IsNew] =
      Headers.try_emplace(Frontend.headerPath(Rules.Header));
  if (IsNew)
    Header->second = readHeader(readFile(Header->first).value_or(""));
  std::vector<Prototype> Found;
  for (const Prototype &Each : Header->second)
    if (suits(Each.Result, Call.getType()) &&
        !assignArguments(Found.emplace_back(Each), Call))
      Found.pop_back();
  std::stable_partition(Found.begin(), Found.end(), [](const Prototype &Each) {
    return StringRef(Each.Name).contains("_u");
  });
  return Found;
}

} // namespace lanefuzz
