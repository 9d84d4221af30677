    function: scale
    params: {fused: false}
