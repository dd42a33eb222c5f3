/**
 * {@code SparkSession} as a way to a context and to text files. There is no SQL, and every other
 * method says so.
 */
package org.apache.spark.sql;
