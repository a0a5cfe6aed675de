# Included in the builds of LLVM 19 and 22, which spend most of their time parsing
# the same headers. The lists are checked against those sources alone: in
# another, a header could be gone or clash with a file's own names.

include("${CMAKE_CURRENT_LIST_DIR}/line-tables.cmake")

function(precompile_common_headers)
  set(ir
    ADT/PostOrderIterator ADT/SetVector ADT/SmallSet ADT/Statistic ADT/StringExtras
    Analysis/AliasAnalysis Analysis/AssumptionCache Analysis/LoopInfo
    Analysis/OptimizationRemarkEmitter Analysis/TargetLibraryInfo
    Analysis/TargetTransformInfo Analysis/ValueTracking
    IR/DebugInfoMetadata IR/DiagnosticInfo IR/Dominators IR/IRBuilder IR/IntrinsicInst
    IR/Module IR/PassManager Support/CommandLine Support/Debug)
  set(machine ${ir}
    CodeGen/LiveIntervals CodeGen/MachineDominators CodeGen/MachineFrameInfo
    CodeGen/MachineFunctionPass CodeGen/MachineLoopInfo CodeGen/MachineModuleInfo
    CodeGen/MachineRegisterInfo CodeGen/Passes CodeGen/SelectionDAG CodeGen/TargetInstrInfo
    CodeGen/TargetLowering CodeGen/TargetSubtargetInfo MC/MCContext Target/TargetMachine)
  list(TRANSFORM ir REPLACE "(.+)" "<llvm/\\1.h>")
  list(TRANSFORM machine REPLACE "(.+)" "<llvm/\\1.h>")

  target_precompile_headers(LLVMCore PRIVATE ${ir})
  foreach(library AggressiveInstCombine Analysis BitReader BitWriter Coroutines FuzzMutate
      InstCombine Instrumentation ipo Linker ObjCARCOpts ScalarOpts TransformUtils Vectorize)
    target_precompile_headers(LLVM${library} REUSE_FROM LLVMCore)
  endforeach()

  target_precompile_headers(LLVMCodeGen PRIVATE ${machine})
  foreach(library AsmPrinter GlobalISel MIRParser SelectionDAG)
    target_precompile_headers(LLVM${library} REUSE_FROM LLVMCodeGen)
  endforeach()

  # These are compiled with other flags, so they cannot share.
  target_precompile_headers(LLVMAArch64CodeGen PRIVATE ${machine})
  target_precompile_headers(LLVMRISCVCodeGen PRIVATE ${machine})
endfunction()

# An update of the system's packages touches their headers in the middle of a build.
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:SHELL:-Xclang -fno-pch-timestamp>")

# The libraries exist only once LLVM's own CMakeLists.txt has ended.
cmake_language(DEFER CALL precompile_common_headers)
