// Compiled into every C# bot: it says when the runtime is up, so that the bot's clock can start. When tracing, it notes where
// the bot is when it times out: see src/bots/trace/trace-file.ts.
#if NET5_0_OR_GREATER
#nullable disable
#pragma warning disable
internal static class ShowdownLauncher
{
    private const System.Reflection.BindingFlags Hidden =
        System.Reflection.BindingFlags.NonPublic | System.Reflection.BindingFlags.Static | System.Reflection.BindingFlags.Instance;

    [System.Runtime.CompilerServices.ModuleInitializer]
    internal static void Start()
    {
        string path = System.Environment.GetEnvironmentVariable("SHOWDOWN_TRACE");
        var main = System.Threading.Thread.CurrentThread;
        if (path != null) new System.Threading.Thread(() => AnswerWhenAsked(path, main)) { IsBackground = true }.Start();
        System.Console.Out.Flush();
        System.Console.Error.Write("\0showdown:ready\0");
    }

    // .NET shows no other thread's stack. But from version 7 it can abort one, whose exception is then raised on that stack.
    private static void AnswerWhenAsked(string path, System.Threading.Thread main)
    {
        while (!System.IO.File.Exists(path + ".ask")) System.Threading.Thread.Sleep(5);
        System.AppDomain.CurrentDomain.FirstChanceException += (_, raised) =>
        {
            if (!(raised.Exception is System.Threading.ThreadAbortException)) return;
            string record = "at ";
            foreach (var frame in new System.Diagnostics.StackTrace(1, true).GetFrames())
            {
                if (frame.GetFileName() == null) continue;
                record += " " + System.Convert.ToHexString(System.Text.Encoding.UTF8.GetBytes(frame.GetFileName())) + " " + frame.GetFileLineNumber();
            }
            System.IO.File.AppendAllText(path, record + "\n");
            System.Environment.Exit(0);
        };
        // Outside Windows the abort can crash the runtime, whose last words must not pass for the bot's.
        if (!System.OperatingSystem.IsWindows()) new Microsoft.Win32.SafeHandles.SafeFileHandle((System.IntPtr)2, true).Dispose();
        var abort = typeof(object).Assembly.GetType("System.Runtime.ControlledExecution")?.GetMethod("AbortThread", Hidden);
        var handle = typeof(System.Threading.Thread).GetMethod("GetNativeHandle", Hidden);
        if (abort == null || handle == null) System.IO.File.AppendAllText(path, "at \n");
        else abort.Invoke(null, new[] { handle.Invoke(main, null) });
    }
}
#endif
