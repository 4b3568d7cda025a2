# Answers a signal with the bot's calls: as a sample, or as its place when it has timed out. See
# src/bots/trace/trace-file.ts and src/bots/sample/samples.ts.
sampled = ENV.delete("SHOWDOWN_SAMPLE")&.split(" ", 4)&.last
path = sampled || ENV.delete("SHOWDOWN_TRACE")
notes = File.open(path, "ab").tap { |file| file.sync = true }

note = lambda do |main_calls|
  # The main thread may only wait for another.
  is_joining = %w[join value].include?(main_calls.first&.base_label)
  calls = (is_joining && (Thread.list - [Thread.main]).first&.backtrace_locations) || main_calls
  # A method in C has its caller's line, and only the outermost call on a line has the name of the user's method.
  own_calls = calls.first(60).chunk { |call| [call.absolute_path, call.lineno] }.map { |_, same| same.last }
  frames = own_calls.map do |call|
    [(call.absolute_path || "?").unpack1("H*"), call.lineno, *(call.label.unpack1("H*") if sampled)]
  end
  is_reading = %w[gets readline read].include?(calls.first&.base_label)
  notes.syswrite("#{sampled ? "sample 1 #{is_reading ? 1 : 0}" : 'at '} #{frames.join(' ')}\n")
end

if Signal.list.key?("URG")
  trap("URG") { note.call(caller_locations) }
else
  Thread.new do
    sleep 0.005 until File.exist?("#{path}.ask")
    note.call(Thread.main.backtrace_locations)
  end
end
