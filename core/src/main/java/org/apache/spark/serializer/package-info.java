/**
 * How programs choose a serializer, or use one themselves. The work is done in {@code
 * dev.firesteel.core.serializer}.
 */
package org.apache.spark.serializer;
