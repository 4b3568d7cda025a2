# Loaded before every Ruby bot: its output must not wait in a buffer, and its chance comes from the match.
$stdout.sync = true
srand(ENV["SHOWDOWN_SEED"].to_i)

# A seed that is this second would be the same in many matches, so the match's own stands in for it.
module ShowdownSeeds
  def self.unless_now(values)
    values.map { |value| value.is_a?(Integer) && (value - Time.now.to_i).abs < 5 ? ENV["SHOWDOWN_SEED"].to_i : value }
  end

  Kernel.prepend(Module.new { private define_method(:srand) { |*values| super(*ShowdownSeeds.unless_now(values)) } })
  Random.prepend(Module.new { define_method(:initialize) { |*values| super(*ShowdownSeeds.unless_now(values)) } })
end

require_relative "ruby-trace" if ENV["SHOWDOWN_TRACE"] || ENV["SHOWDOWN_SAMPLE"]
require_relative "ruby-watch" if ENV["SHOWDOWN_WATCH"]
$stderr.write("\0showdown:ready\0")
