pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Relay {
    function pay(IERC20 token, address to, uint256 amount) external {
        require(token.transferFrom(msg.sender, to, amount));
    }

    function payFor(IERC20 token, address from, address to, uint256 amount) external {
        require(token.transferFrom(from, to, amount)); // want arbitrary-call
    }

    function forward(address target, bytes calldata data) external {
        (bool ok, ) = target.call(data); // want arbitrary-call
        require(ok);
    }
}
