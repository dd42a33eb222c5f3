/**
 * The submitting side: the cluster manager that a context finds, spark-submit's cluster mode, and
 * staging. It uses {@code launch}, and knows {@code master} only as a main class.
 */
package dev.firesteel.yarn.client;
