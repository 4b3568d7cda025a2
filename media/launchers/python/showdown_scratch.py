"""Puts a confined bot's scratch space back as it was, so that each fork of a warm interpreter finds what a cold bot would."""
import os
import stat


def stamp_of(path):
    try:
        found = os.lstat(path)
    except OSError:
        return None
    return found.st_ino, found.st_mode, found.st_mtime_ns


def room():
    found = os.statvfs("/")
    return found.f_bfree, found.f_ffree


def paths_in(folder, device):
    """Outermost first. What is mounted there cannot be changed, and is left out."""
    paths = [folder]
    for entry in os.scandir(folder):
        if entry.stat(follow_symlinks=False).st_dev == device:
            paths += paths_in(entry.path, device) if entry.is_dir(follow_symlinks=False) else [entry.path]
    return paths


class Scratch:
    def __init__(self):
        self.device = os.lstat("/").st_dev
        self.files, self.stamps = {}, {}
        for path in paths_in("/", self.device):
            mode = os.lstat(path).st_mode
            if stat.S_ISREG(mode):
                with open(path, "rb") as file:
                    self.files[path] = file.read()
            self.note(path)
        self.room = room()

    def note(self, path):
        # A file's time is coarse, so it is set back for the next write to show.
        earlier = os.lstat(path).st_mtime - 1
        os.utime(path, (earlier, earlier), follow_symlinks=False)
        self.stamps[path] = stamp_of(path)

    def put_back(self):
        """False if that cannot be done, as when one of its folders is gone."""
        # This is all that most matches cost. Whatever is made or deleted shows in the room that is left.
        if room() == self.room and all(stamp_of(path) == self.stamps[path] for path in self.files):
            return True
        changed = [path for path, stamp in self.stamps.items() if stamp_of(path) != stamp]
        try:
            for path in reversed(paths_in("/", self.device)):
                if path not in self.stamps or (path in self.files and path in changed):
                    (os.rmdir if stat.S_ISDIR(os.lstat(path).st_mode) else os.unlink)(path)
            for path in changed:
                if path in self.files:
                    with open(path, "xb") as file:
                        file.write(self.files[path])
                    os.chmod(path, stat.S_IMODE(self.stamps[path][1]))
                elif (stamp_of(path) or ())[:2] != self.stamps[path][:2]:
                    return False
            for path in self.stamps:
                if stamp_of(path) != self.stamps[path]:
                    self.note(path)
        except (OSError, RecursionError):
            return False
        return room() == self.room
