import sys
print("Dodger")
while True:
    print("dodge")
    if not sys.stdin.readline():
        break
