/** Finds what a program's class files use of Spark that is not here. Depends on ASM alone. */
package dev.firesteel.launcher.check;
