// Added to a Go bot, to note its calls at short intervals. See src/bots/sample/samples.ts.
package main

import (
	showdownFmt "fmt"
	showdownOS "os"
	showdownRuntime "runtime"
	showdownStrings "strings"
	showdownTime "time"
)

// The runtime writes a goroutine's state, and then a line for each function and one for its place.
func showdownRecord(goroutine string) string {
	lines := showdownStrings.Split(showdownStrings.TrimSpace(goroutine), "\n")
	idle := 1
	if showdownStrings.Contains(lines[0], "[runn") || showdownStrings.Contains(lines[0], "[sleep") {
		idle = 0
	}
	record := showdownFmt.Sprint("sample 1 ", idle)
	for at := 2; at < len(lines); at += 2 {
		name, place := lines[at-1], showdownStrings.Split(showdownStrings.TrimSpace(lines[at]), " +0x")[0]
		colon, bracket := showdownStrings.LastIndex(place, ":"), showdownStrings.LastIndex(name, "(")
		if colon > 0 && bracket > 0 {
			record += showdownFmt.Sprintf(" %x %s %x", place[:colon], place[colon+1:], showdownStrings.TrimPrefix(name[:bracket], "main."))
		}
	}
	return record + "\n"
}

var _ = func() bool {
	order := showdownStrings.SplitN(showdownOS.Getenv("SHOWDOWN_SAMPLE"), " ", 4)
	interval, _ := showdownTime.ParseDuration(order[0] + "us")
	notes, _ := showdownOS.OpenFile(order[len(order)-1], showdownOS.O_WRONLY|showdownOS.O_APPEND, 0)
	go func() {
		for buffer := make([]byte, 1<<18); ; showdownTime.Sleep(interval) {
			all := string(buffer[:showdownRuntime.Stack(buffer, true)])
			for _, goroutine := range showdownStrings.Split(all, "\n\n")[1:] {
				notes.WriteString(showdownRecord(goroutine))
			}
		}
	}()
	return true
}()
