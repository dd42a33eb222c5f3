/**
 * Finds what a program needs and its class path lacks, without running it. Depends on ASM, and on
 * the class loader that would run the program.
 */
package dev.firesteel.launcher.check;
