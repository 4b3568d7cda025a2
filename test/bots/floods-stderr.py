import sys
print("Noisy")
print("dodge")
for turn in range(98):
    input()
    sys.stderr.write("é" * 100000)
    print("dodge")
input()
raise ValueError("after all that noise")
