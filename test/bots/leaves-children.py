# Writes its own id and its children's to the file given. None of them minds SIGTERM.
import os, signal, subprocess, sys
signal.signal(signal.SIGTERM, signal.SIG_IGN)
sleeper = [sys.executable, "-c", "import time; time.sleep(600)"]
children = [subprocess.Popen(sleeper)]
if sys.argv[2] == "session":
    children.append(subprocess.Popen(sleeper, start_new_session=True))
with open(sys.argv[1] + ".tmp", "w") as file:
    file.write(" ".join(str(pid) for pid in [os.getpid()] + [child.pid for child in children]))
os.replace(sys.argv[1] + ".tmp", sys.argv[1])
print("Parent")
if sys.argv[2] == "exit":
    sys.exit()
while True:
    if sys.argv[2] != "spin":
        print("reload")
        input()
