/**
 * The services of one driver or executor, gathered in a {@link SparkEnv}, and the checks that a
 * context makes of its surroundings. May use the data packages, {@code scheduler} and {@code
 * scheduler.events}.
 */
package dev.firesteel.core.env;
