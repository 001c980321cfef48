// Package kit is the small tools that the built-in worlds are made with, so that
// a copy of one builds in any module. A world needs none of them.
//
//   - Points and boxes: [Pt], [Polar], [XYWH], [Around], [Bounds], [NearestOnSegment].
//   - Numbers: [Lerp], [Clamp], [Wrap], [OtherLeg].
//   - Random numbers that a layout fixes: [NewStream], [DeriveSeed].
//   - Drawing: [Color] and the window's own colours, [RoundedBox], [TextWidth], [Moved].
//   - Wording: [Count], [Numbered], [Rounded], [FormatNumber], [Unknown].
//   - Reading a map format: [Head], [CheckSize], [DecodeText], [ParseNumber].
package kit
