/**
 * How programs choose a serializer, or use one themselves. The work is done in {@code
 * dev.firesteel.core.data.serializer}.
 */
package org.apache.spark.serializer;
