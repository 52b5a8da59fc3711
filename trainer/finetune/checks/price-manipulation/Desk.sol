pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IPair {
    function getReserves() external view returns (uint112, uint112, uint32);
}

contract Desk {
    IPair pair;
    IERC20 coin;
    IERC20 dollar;

    function sell(uint256 amount) external {
        (uint112 coins, uint112 dollars, ) = pair.getReserves(); // want price-manipulation
        require(coin.transferFrom(msg.sender, address(this), amount));
        require(dollar.transfer(msg.sender, (amount * dollars) / coins));
    }
}
