/**
 * How a child JVM is started: its flags, its class path and its class-data archive. It may depend
 * on {@code protocol}.
 */
package dev.firesteel.deploy.jvm;
