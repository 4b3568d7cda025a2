package main

func showdownAllowDebugger() {}
