/**
 * An executor's one memory budget, the scratch files that take what does not fit, and estimates of
 * objects' sizes. May use {@code task} and {@code serializer}.
 */
package dev.firesteel.core.data.memory;
