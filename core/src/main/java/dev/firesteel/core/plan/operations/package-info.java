/**
 * Every transformation and action, built from the primitives of {@code lineage}. May use that
 * package and those below it, but never the API's entry points.
 *
 * <p>An operation checks that the program's functions are serializable when it is called. Code that
 * runs in tasks captures no dataset. In the operations that most jobs use, that code is a named
 * record, which loads faster than a serializable lambda.
 */
package dev.firesteel.core.plan.operations;
