// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address, uint256) external returns (bool);
    function transferFrom(address, address, uint256) external returns (bool);
    function balanceOf(address) external view returns (uint256);
}
interface Market { function redeem(address, address, uint256) external returns (uint256); }

contract Gateway {
    struct Grant { IERC20 token; uint256 amount; address payee; }

    address owner = msg.sender;
    address minter;
    Market market;
    mapping(IERC20 => bool) listed;
    Grant[] grants;

    event Sent(IERC20 token, address to, uint256 amount);
    event Rescued(IERC20 token, uint256 amount);

    function list(IERC20 token) external {
        require(msg.sender == owner);
        listed[token] = true;
    }

    function send(IERC20 token, address to, uint256 amount) external {
        require(listed[token]);
        token.transferFrom(msg.sender, address(this), amount); // want unchecked-call
        emit Sent(token, to, amount);
    }

    function sendMeasured(IERC20 token, address to, uint256 amount) external {
        uint256 had = token.balanceOf(address(this));
        token.transferFrom(msg.sender, address(this), amount);
        emit Sent(token, to, token.balanceOf(address(this)) - had);
    }

    function grant(Grant calldata terms) external {
        terms.token.transferFrom(msg.sender, address(this), terms.amount); // want unchecked-call
        grants.push(terms);
    }

    function chargeForMint(IERC20 token, address buyer, address seller, uint256 price) external {
        require(msg.sender == minter);
        token.transferFrom(buyer, seller, price); // want unchecked-call
    }

    function redeem(IERC20 token, uint256 shares) external {
        token.transfer(msg.sender, market.redeem(address(token), msg.sender, shares)); // want unchecked-call
    }

    function fund(IERC20 token, address from, uint256 amount) external {
        require(msg.sender == owner);
        token.transferFrom(from, address(this), amount);
    }

    function rescue(IERC20 token, uint256 amount) external {
        require(msg.sender == owner);
        token.transfer(owner, amount);
        emit Rescued(token, amount);
    }
}
