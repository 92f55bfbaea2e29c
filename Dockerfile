FROM python:3.13-slim

RUN useradd --create-home --uid 1000 atlas \
    && mkdir /atlas /cache \
    && chown atlas /atlas /cache

COPY . /source
RUN pip install --no-cache-dir /source

USER atlas
WORKDIR /atlas
ENV PATENT_ATLAS_DIR=/atlas PATENT_ATLAS_CACHE=/cache
EXPOSE 8501

HEALTHCHECK --interval=15s --timeout=5s --start-period=30s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/_stcore/health')"]
CMD ["patent-atlas", "app", "--host", "0.0.0.0", "--port", "8501", "--no-browser"]
