"""Tests in the real JupyterLab. As a package they share one server, browser and page."""
