/** The handle that {@code binaryFiles} gives for each file. It delegates to {@code core.io}. */
package org.apache.spark.input;
