/** What Java programs link against of Scala 2.12, and scala-library 2.13 lacks. */
package scala;
