pragma solidity ^0.8.24;

// The arguments are copied behind the creation code, so the address binds them although the salt never changes.
contract SplitCodeFactory {
    address immutable codeHolder;
    uint256 immutable codeSize;
    mapping(address => mapping(uint256 => address)) public markets;
    address[] public all;

    constructor(address holder) { (codeHolder, codeSize) = (holder, holder.code.length); }

    function _codeWith(bytes memory arguments) private view returns (bytes memory code) {
        (address holder, uint256 size) = (codeHolder, codeSize);
        assembly {
            code := mload(0x40)
            mstore(0x40, add(code, 0x8000))
            extcodecopy(holder, add(code, 32), 0, size)
        }
        for (uint256 i; i < arguments.length; i += 32) {
            assembly { mstore(add(add(code, 32), add(size, i)), mload(add(add(arguments, 32), i))) }
        }
    }

    function create(address asset, uint256 fee) external returns (address market) {
        require(markets[asset][fee] == address(0));
        bytes memory code = _codeWith(abi.encode(asset, fee));
        assembly { market := create2(0, add(code, 32), mload(code), chainid()) }
        require(market != address(0));
        markets[asset][fee] = market;
        all.push(market);
    }
}
