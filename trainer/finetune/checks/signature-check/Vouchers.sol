pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Vouchers {
    IERC20 token;
    address signer;
    mapping(address => uint256) nonces;

    function redeem(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(msg.sender, amount));
        require(ecrecover(digest, v, r, s) == signer); // want signature-check
        require(token.transfer(msg.sender, amount));
    }

    function redeemOnce(uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 digest = keccak256(abi.encode(block.chainid, address(this), msg.sender, amount, nonces[msg.sender]++));
        address recovered = ecrecover(digest, v, r, s);
        require(recovered != address(0) && recovered == signer);
        require(token.transfer(msg.sender, amount));
    }
}
