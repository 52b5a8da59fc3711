// SPDX-License-Identifier: MIT
// What the salt leaves out is only logged or is signed for, beside twins where it picks the owner.
pragma solidity ^0.8.24;

contract Locker {
    address public keeper;
    uint256 public fee;
    event Labelled(string label, uint256 batch);

    function setUp(address keeper_, string calldata label, uint256 batch) external {
        require(keeper == address(0));
        keeper = keeper_;
        emit Labelled(label, batch);
    }

    function setUpWithFee(address keeper_, uint256 fee_) external {
        require(keeper == address(0));
        keeper = keeper_;
        fee = fee_;
    }
}

contract Lockers {
    function open(address keeper, string calldata label, uint256 batch) external returns (Locker locker) {
        locker = new Locker{salt: bytes32(uint256(uint160(keeper)))}();
        locker.setUp(keeper, label, batch);
    }

    function openByBatch(address keeper, string calldata label, uint256 batch) external returns (Locker locker) {
        locker = new Locker{salt: bytes32(batch)}(); // want deployment-address
        locker.setUp(keeper, label, batch);
    }

    function openWithFee(address keeper, uint256 fee) external returns (Locker locker) {
        locker = new Locker{salt: keccak256(abi.encode(keeper))}(); // want deployment-address
        locker.setUpWithFee(keeper, fee);
    }

    function openSigned(bytes32 salt, address keeper, uint256 fee, uint8 v, bytes32 r, bytes32 s) external returns (Locker locker) {
        require(address(bytes20(salt)) == ecrecover(keccak256(abi.encode(salt, keeper, fee)), v, r, s));
        locker = new Locker{salt: salt}();
        locker.setUpWithFee(keeper, fee);
    }
}
