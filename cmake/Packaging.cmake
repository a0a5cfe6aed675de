# `cpack` in the build folder makes a .deb. LLVM, the seeds and the guest programs
# are linked in, so it needs only the llc that confirms findings, and qemu.
install(PROGRAMS scripts/nightly.sh RENAME lanefuzz-nightly TYPE BIN)
install(PROGRAMS scripts/slurm.sh RENAME lanefuzz-slurm TYPE BIN)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lanefuzz developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Differential fuzzer for LLVM's vector code generation")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "Finds, reduces and reports bugs in the AArch64 and RISC-V backends.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "llvm-${LLVM_VERSION_MAJOR}, qemu-user")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-${LLVM_VERSION_MAJOR}, libarchive-tools")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, lld")
# The symbols name the frames of a crash, and so the bugs.
set(CPACK_STRIP_FILES OFF)
include(CPack)
