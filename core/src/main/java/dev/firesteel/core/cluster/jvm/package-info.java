/**
 * What starts an executor's or a cluster-mode driver's JVM, for every cluster manager: the user's
 * options, the default flags, the class path, and the {@link JvmCommand} that they add up to. May
 * use {@code cluster} and what is below it.
 */
@Public
package dev.firesteel.core.cluster.jvm;

import dev.firesteel.common.Public;
