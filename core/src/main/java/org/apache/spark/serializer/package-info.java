/**
 * The names by which programs choose a serializer. The work is done in {@code
 * dev.firesteel.core.serializer}.
 */
package org.apache.spark.serializer;
