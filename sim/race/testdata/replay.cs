// Shows the states of states.txt to three exported drivers, and prints their controls.
using System;
using System.Globalization;

static class Replay
{
    static void Main()
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        double[][] n = Array.ConvertAll(System.IO.File.ReadAllLines("states.txt"), line => Array.ConvertAll(line.Split(' '), double.Parse));
        var a = new Car0Driver(n[0][0], n[0][1], n[0][2], n[0][3]);
        var b = new Car1Driver(n[1][0], n[1][1], n[1][2], n[1][3]);
        var c = new Car2Driver(n[2][0], n[2][1], n[2][2], n[2][3]);
        var observers = new Action<double, double, double, double, double, double, double, double, int>[] { a.Observe, b.Observe, c.Observe };
        var said = new System.Text.StringBuilder();
        for (int row = 0; row < n.Length; row++)
        {
            double[] s = n[row];
            observers[row % 3](s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], (int)s[8]);
            if (row % 3 < 2) continue;
            double[][] all = { a.Sighting, b.Sighting, c.Sighting };
            a.Drive(all);
            b.Drive(all);
            c.Drive(all);
            said.AppendFormat("{0} {1} {2}\n{3} {4} {5}\n{6} {7} {8}\n", a.Wheel, a.Pedal, a.Brake, b.Wheel, b.Pedal, b.Brake, c.Wheel, c.Pedal, c.Brake);
        }
        Console.Write(said);
    }
}
