/**
 * Spark's Scala API, which the Java API's classes wrap. Spark fixes the method lists, and the
 * methods only delegate. A method such as {@code coalesce$default$2} gives a default argument, and
 * a class such as {@code RDD$} is a companion object: those are the names that Scala's compiler
 * links to.
 */
package org.apache.spark.rdd;
