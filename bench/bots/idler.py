# showdown: clash
import sys

read = sys.stdin.readline
read(), read()
while allies := read():
    for _ in range(int(read()) * (int(allies) + 1)):
        read()
    print()
