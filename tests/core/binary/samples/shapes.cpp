namespace px {
struct Image {
    int crop(int width);
    int crop(int width, int height);
};

template <typename T> T twice(T value) { return value + value; }

int Image::crop(int width) { return twice(width); }
int Image::crop(int width, int height) { return crop(width) + twice<long>(height); }
}
