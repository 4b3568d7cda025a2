# Notes which files a Ruby bot uses. See src/bots/manifest/usage.ts.
module ShowdownWatch
  path, KEEP_OUT, ALLOWED = ENV.delete("SHOWDOWN_WATCH").split("\n")
  NOTES = File.open(path, "ab").tap { |file| file.sync = true }
  NOTED = {}

  def self.note(kind, given)
    return unless given.is_a?(String) || given.respond_to?(:to_path)
    path = File.absolute_path(given)
    NOTES.write("#{kind} #{path.unpack1('H*')}\n") unless NOTED[[kind, path]]
    NOTED[[kind, path]] = true
    fenced = KEEP_OUT && path.b.start_with?("#{KEEP_OUT}/".b) && !path.b.start_with?("#{ALLOWED}/".b)
    exit!(1) if fenced && %w[write create].include?(kind)
  end

  def self.opens(path, mode)
    mode = mode.anybits?(File::TRUNC) ? "w" : ["r", "a", "r+"][mode & 3] if mode.is_a?(Integer)
    mode = mode.to_s.split(":").first || "r"
    return note("create", path) if mode.start_with?("w")
    note("read", path) if mode.match?(/[r+]/)
    note("write", path) if mode.match?(/[a+]/)
  end

  def self.before(owner, *names, &watcher)
    owner.prepend(Module.new do
      names.each do |name|
        define_method(name) do |*args, **options, &block|
          watcher.call(args, options)
          super(*args, **options, &block)
        end
      end
    end)
  end

  before(File, :initialize) { |(path, mode), options| opens(path, options[:mode] || mode) }
  before(IO.singleton_class, :read, :binread, :readlines, :foreach) { |(path), _| note("read", path) }
  before(IO.singleton_class, :write, :binwrite) { |(path), options| opens(path, options[:mode] || "w") }
  before(File.singleton_class, :exist?, :file?) { |(path), _| note("look", path) }
  before(File.singleton_class, :rename) { |paths, _| paths.each { |path| note("create", path) } }
  before(Dir.singleton_class, :children, :entries, :each_child, :foreach) { |(path), _| note("list", path) }

  folders = RbConfig::CONFIG.values_at("rubylibprefix", "rubyarchdir", "sitedir", "vendordir") if defined?(RbConfig)
  [*folders, *(Gem.path if defined?(Gem))].compact.each { |folder| note("installed", folder) }
  TracePoint.new(:script_compiled) { |point| note("load", point.instruction_sequence.absolute_path) }.enable
end
