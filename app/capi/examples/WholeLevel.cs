// Runs a baked level for ten seconds through P/Invoke, which is how a Unity script calls a native plug-in. The player
// drives ahead, and turns right after five seconds.
//
//   mcs WholeLevel.cs
//   mono WholeLevel.exe level.grouser-baked
using System;
using System.Globalization;
using System.IO;
using System.Runtime.InteropServices;
using System.Threading;

static class Grouser
{
    const string Library = "grouser";

    [StructLayout(LayoutKind.Sequential)]
    public struct Wheel
    {
        public double Lift, Steer, Travelled, Load;
        public int Grounded;
    }

    // A returned string belongs to the library, so it is declared as a pointer. The marshaller would free a string.
    [DllImport(Library)] static extern IntPtr grouser_error();
    [DllImport(Library)] public static extern IntPtr grouser_open(byte[] baked, UIntPtr size, ulong seed);
    [DllImport(Library)] public static extern void grouser_close(IntPtr world);
    [DllImport(Library)] public static extern void grouser_step(IntPtr world);
    [DllImport(Library)] public static extern ulong grouser_player(IntPtr world);
    [DllImport(Library)] public static extern ulong grouser_state_hash(IntPtr world);
    [DllImport(Library)] public static extern IntPtr grouser_look(IntPtr world, ulong entity);
    [DllImport(Library)]
    public static extern int grouser_set_control(IntPtr world, ulong entity, string control, double value);
    [DllImport(Library)]
    public static extern int grouser_pose(IntPtr world, ulong entity, [Out] double[] position, [Out] double[] rotation);
    [DllImport(Library)]
    public static extern UIntPtr grouser_actor_wheels(IntPtr actor, [Out] Wheel[] wheels, UIntPtr capacity);

    public static string Error { get { return Marshal.PtrToStringUTF8(grouser_error()); } }
}

static class WholeLevel
{
    static int Main(string[] arguments)
    {
        if (arguments.Length != 1)
        {
            Console.Error.WriteLine("Usage: WholeLevel FILE.grouser-baked");
            return 2;
        }
        byte[] baked = File.ReadAllBytes(arguments[0]);
        IntPtr world = Grouser.grouser_open(baked, (UIntPtr)baked.Length, 0);
        ulong player = world == IntPtr.Zero ? 0 : Grouser.grouser_player(world);
        if (player == 0)
        {
            Console.Error.WriteLine("Cannot play {0}: {1}.", arguments[0], Grouser.Error);
            Grouser.grouser_close(world);
            return 1;
        }

        Grouser.grouser_set_control(world, player, "throttle", 1);
        // In Unity, this loop's body goes into FixedUpdate, with the fixed time step set to 1/60 s.
        for (int step = 0; step < 600; ++step)
        {
            if (step == 300) Grouser.grouser_set_control(world, player, "steer", 0.5);
            Grouser.grouser_step(world);
        }

        // Unity is left-handed: use (-x, y, z) as the position there, and (x, -y, -z, w) as the rotation.
        var position = new double[3];
        Grouser.grouser_pose(world, player, position, new double[4]);
        IntPtr actor = Grouser.grouser_look(world, player);
        var wheels = new Grouser.Wheel[(int)Grouser.grouser_actor_wheels(actor, null, UIntPtr.Zero)];
        Grouser.grouser_actor_wheels(actor, wheels, (UIntPtr)wheels.Length);

        Thread.CurrentThread.CurrentCulture = CultureInfo.InvariantCulture;
        Console.WriteLine("at {0:F3} {1:F3} {2:F3}", position[0], position[1], position[2]);
        Console.WriteLine("{0} wheels are on the ground", Array.FindAll(wheels, wheel => wheel.Grounded == 1).Length);
        Console.WriteLine("state hash {0:x16}", Grouser.grouser_state_hash(world));
        Grouser.grouser_close(world);
        return 0;
    }
}
