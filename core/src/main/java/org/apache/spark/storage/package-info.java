/** The storage levels that programs pass to {@code persist}. Depends on nothing. */
package org.apache.spark.storage;
