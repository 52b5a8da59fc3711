// SPDX-License-Identifier: MIT
// Draws that decide a payment.
pragma solidity ^0.8.24;

contract Spinners {
    mapping(bytes32 => address) public sessions;
    receive() external payable {}

    function _digest() private view returns (bytes32 h) {
        assembly {
            mstore(0, blockhash(sub(number(), 1)))
            mstore(32, caller())
            h := keccak256(0, 64)
        }
    }

    function spin() external payable {
        require(msg.value == 1 ether);
        if (uint256(_digest()) & 3 == 0) payable(msg.sender).transfer(3 ether); // want weak-randomness
    }

    function register() external returns (bytes32 key) {
        key = _digest();
        sessions[key] = msg.sender;
    }
}
