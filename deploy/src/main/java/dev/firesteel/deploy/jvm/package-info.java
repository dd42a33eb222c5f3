/**
 * What a Worker adds to the command of a JVM on its own host: flags that fit the host, and a
 * class-data archive. It may depend on {@code protocol}.
 */
package dev.firesteel.deploy.jvm;
