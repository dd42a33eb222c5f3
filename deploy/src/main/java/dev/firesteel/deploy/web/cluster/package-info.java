/**
 * The sites of a Master and of a Worker: pages, {@code /json}, metrics and logs. They see their
 * daemon only through {@code protocol}, and depend on {@code page}.
 */
package dev.firesteel.deploy.web.cluster;
