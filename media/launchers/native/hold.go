// Added to a Go bot that is to be debugged. It does as hold.c does.
package main

import (
	showdownOS "os"
	showdownTime "time"
)

var _ = func() bool {
	showdownAllowDebugger()
	for {
		if _, gone := showdownOS.Stat(showdownOS.Getenv("SHOWDOWN_HOLD")); gone != nil {
			return true
		}
		showdownTime.Sleep(5 * showdownTime.Millisecond)
	}
}()
