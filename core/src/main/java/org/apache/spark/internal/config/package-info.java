/**
 * The two types that {@code SparkConf.get(ConfigEntry)} needs. Spark's libraries call it with
 * entries from Spark's own jars, whose classes extend these. Without them, nothing could compile
 * against or reflect on {@code SparkConf} where those jars are absent.
 */
package org.apache.spark.internal.config;
