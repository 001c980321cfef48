// Package driver drives a car round a track, in any game. It takes the track and
// the car's state, and gives the wheel, the pedal and the brake. It moves
// nothing itself, and knows nothing of worlds, maps or machines.
//
//   - Describe the car in a [Model], and make a [Plan] for a track with [NewTuned] or [NewBasic].
//   - [Plan.Driver] gives a [Driver] for each car; [Plan.Grid] also puts it on the grid.
//   - In each step of the game, call [Car.Observe] for every car, and then [Driver.Drive].
//     A car that something else drives is a [Car] from [NewCar].
//   - To have a state machine work the pedals, call [Driver.Look] and [Driver.Do] in place of Drive.
//   - [Driver.Why] and [Plan.Route] explain it; [Plan.GDScript] and [Plan.CSharp] write it as code.
//
// Units are metres, seconds, kilograms and radians. Left is from the x axis towards the y axis.
package driver
