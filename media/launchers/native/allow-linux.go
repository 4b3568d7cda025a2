package main

import showdownSyscall "syscall"

// Most systems let only a process's ancestors attach to it.
func showdownAllowDebugger() {
	const setPtracer, anyone = 0x59616d61, ^uintptr(0)
	showdownSyscall.RawSyscall(showdownSyscall.SYS_PRCTL, setPtracer, anyone, 0)
}
