/**
 * Both ends of a SparkAppHandle: the child process, and its reports to the parent. May use core.
 */
package dev.firesteel.launcher.handle;
