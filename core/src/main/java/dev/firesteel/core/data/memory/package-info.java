/**
 * An executor's one memory budget, the scratch files that take what does not fit, and estimates of
 * objects' sizes. May use {@code task}, {@code serializer} and {@code compression}.
 */
package dev.firesteel.core.data.memory;
