/**
 * Runs tasks: the threads and queue of an {@link Executor}, and what a running task offers to the
 * program's code. It knows no connection; orders come in and reports go out through plain calls.
 */
package dev.firesteel.core.executor;
